/** The keys of `lombok.config` that change members or what they access, named without their `lombok.`. */

export const LOMBOK_KEYS = {
  "accessors.capitalization": "choice",
  "accessors.chain": "flag",
  "accessors.fluent": "flag",
  "accessors.makeFinal": "flag",
  "accessors.prefix": "list",
  "builder.className": "text",
  disable: "flag",
  "equalsAndHashCode.callSuper": "choice",
  "equalsAndHashCode.doNotUseGetters": "flag",
  "fieldDefaults.defaultFinal": "flag",
  "fieldDefaults.defaultPrivate": "flag",
  "fieldNameConstants.innerTypeName": "text",
  "fieldNameConstants.uppercase": "flag",
  "getter.noIsPrefix": "flag",
  "log.custom.declaration": "text",
  "log.fieldIsStatic": "flag",
  "log.fieldName": "text",
  "noArgsConstructor.extraPrivate": "flag",
  "nonNull.exceptionType": "choice",
  "singular.useGuava": "flag",
  "toString.callSuper": "choice",
  "toString.doNotUseGetters": "flag",
  "toString.onlyExplicitlyIncluded": "flag",
} as const;

export interface LombokValues {
  flag: boolean;
  /** In lower case. */
  choice: string;
  text: string;
  list: string[];
}

/** What is set for one folder. */
export type LombokConfig = { [Key in keyof typeof LOMBOK_KEYS]?: LombokValues[(typeof LOMBOK_KEYS)[Key]] };
