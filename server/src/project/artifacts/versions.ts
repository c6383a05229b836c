const NUMBERS_AND_QUALIFIER = /^(\d+(?:\.\d+)*)?[.-]?(.*)$/s;
const PRE_RELEASE = /^(alpha|beta|milestone|rc|cr|snapshot|dev|ea|preview|[abm]\d)/i;
const RANGE = /([[(\]])([^,()[\]]*)(?:,([^,()[\]]*))?([\])[])/g;

let collator: Intl.Collator | undefined;

/** The order that Maven and Gradle agree on: by number, with a pre-release before its release. */
export function compareVersions(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  const [first, second] = [splitVersion(a), splitVersion(b)];
  return (
    collator.compare(first.numbers, second.numbers) ||
    Number(PRE_RELEASE.test(second.qualifier)) - Number(PRE_RELEASE.test(first.qualifier)) ||
    collator.compare(first.qualifier, second.qualifier)
  );
}

function splitVersion(version: string): { numbers: string; qualifier: string } {
  const [, numbers = "", qualifier = ""] = NUMBERS_AND_QUALIFIER.exec(version) ?? [];
  return { numbers: numbers.replace(/(\.0)+$/, ""), qualifier };
}

/** Not a range, not dynamic, and with no property left in it. */
export function isExact(version: string | undefined): version is string {
  return !!version && !/^[[(\]]|\+$|\$|^(latest\.\w+|LATEST|RELEASE)$/.test(version);
}

/** Whether a request that is not exact allows this version. One that says nothing allows all. */
export function allows(request: string | undefined, version: string): boolean {
  if (request?.endsWith("+")) return version.startsWith(request.slice(0, -1));
  const ranges = [...(request ?? "").replace(/\s/g, "").matchAll(RANGE)];
  if (ranges.length === 0) return true;
  return ranges.some(([, opening, low, high = low, closing]) => {
    const isAboveLow = low === "" || compareVersions(version, low) >= (opening === "[" ? 0 : 1);
    return isAboveLow && (high === "" || compareVersions(high, version) >= (closing === "]" ? 0 : 1));
  });
}
