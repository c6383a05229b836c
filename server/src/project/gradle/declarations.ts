/** What the `dependencies` blocks of a project declare. */
import type { Dependency } from "../artifacts/dependency";
import { isFile } from "../../host/files";
import { path } from "../../host/paths";
import { jarsUnder } from "../jars";
import { absolutePath, type Build, type GradleProject } from "./build";
import { accessorOf, parseCoordinates } from "./catalog";
import { flatten, namedStrings, type Statement, stringsIn, withoutStrings } from "./script";
import { expand, valueOf, type Variables } from "./variables";

/** The configurations that code is compiled against: `api`, `testImplementation`, `compileOnly`. */
const COMPILE_CONFIGURATION = /(api|implementation|compile|compileOnly|provided|optional|shadow)$/i;
const PASSED_ON = new Set(["api", "implementation", "compile", "compileOnlyApi", "testFixturesApi"]);
const DOTTED_NAME = /[A-Za-z_]\w*(?:\.\w+)*/g;

export interface Declaration {
  /** Whether the projects that depend on this one get it too. */
  isPassedOn: boolean;
  /** A platform only recommends versions. */
  isPlatform: boolean;
  libraries: Dependency[];
  /** Their folders. */
  projects: string[];
  jars: string[];
}

export function declarationsOf(project: GradleProject, build: Build): Declaration[] {
  const blocks = project.statements.filter(({ text }) => /^(\w+\.)?(dependencies|imports)$/.test(text));
  const statements = blocks.flatMap(({ block }) => flatten(block, ({ text }) => text !== "constraints"));
  const all = [...statements, ...impliedByPlugins(project.variables)];
  return all.flatMap((statement) => readDeclaration(statement, project, build) ?? []);
}

/** Spring Boot projects name no versions: its plugin imports the BOM of its own version. */
function impliedByPlugins(variables: Variables): Statement[] {
  const version = variables.get("org.springframework.boot");
  return version
    ? [{ text: `mavenBom "org.springframework.boot:spring-boot-dependencies:${version}"`, block: [] }]
    : [];
}

function readDeclaration({ text }: Statement, project: GradleProject, build: Build): Declaration | undefined {
  const [, configuration = "", notation = ""] = /^(?:add\s*\(\s*)?["']?(\w+)["']?(.*)$/s.exec(text) ?? [];
  const isBom = configuration === "mavenBom";
  if (!isBom && !COMPILE_CONFIGURATION.test(configuration)) return undefined;
  const strings = stringsIn(notation).map((literal) => expand(literal, project.variables));
  const names: string[] = withoutStrings(notation).match(DOTTED_NAME) ?? [];
  return {
    isPassedOn: PASSED_ON.has(configuration),
    isPlatform: isBom || names.includes("platform") || names.includes("enforcedPlatform"),
    libraries: [
      ...strings.flatMap((literal) => parseCoordinates(literal) ?? []),
      ...fromMapNotation(notation, project.variables),
      ...names.flatMap((name) => fromName(name, project.variables, build)),
      ...(/\bfindLibrary\(/.test(notation) ? fromName(accessorOf("libs", ...strings), new Map(), build) : []),
    ],
    projects: projectsIn(notation, names, build),
    jars: jarsAmong(
      strings.map((place) => path.resolve(project.folder, place)),
      names,
      build,
    ),
  };
}

/** `group: "g", name: "a", version: v`, or with `=` in Kotlin. */
function fromMapNotation(notation: string, variables: Variables): Dependency[] {
  const parts = new Map(namedStrings(notation).map(([name, value]) => [name, expand(value, variables)]));
  const [group, artifact] = [parts.get("group"), parts.get("name")];
  if (group === undefined || artifact === undefined) return [];
  const version = parts.get("version") ?? valueOf(/\bversion\s*[:=]\s*([\w.]+)/.exec(notation)?.[1] ?? "", variables);
  return [{ group, artifact, version, classifier: parts.get("classifier"), exclusions: [] }];
}

/** An entry of a catalog, or a variable that holds coordinates. */
function fromName(name: string, variables: Variables, build: Build): Dependency[] {
  const accessor = name.replace(/^(rootProject|project)\./, "").replace(/(\.asProvider|\.get)+$/, "");
  const listed = build.catalogs.libraries.get(accessor);
  if (listed) return listed;
  const library = parseCoordinates(expand(valueOf(name, variables) ?? "", variables));
  return library ? [library] : [];
}

/** `project(":a:b-c")`, `projects.a.bC` and `rootProject`. */
function projectsIn(notation: string, names: string[], { folders }: Build): string[] {
  const paths = [...notation.matchAll(/\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"']+)/g)].map(([, name]) => name);
  const accessors = names.filter((name) => name.startsWith("projects."));
  if (accessors.length > 0)
    paths.push(...[...folders.keys()].filter((known) => accessors.includes(accessorFor(known))));
  if (names.includes("rootProject")) paths.push(":");
  return paths
    .map(absolutePath)
    .flatMap((projectPath) => folders.get(projectPath) ?? guessFolder(projectPath, folders));
}

function accessorFor(projectPath: string): string {
  return `projects${projectPath.replaceAll(":", ".").replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase())}`;
}

/** Settings that compute their `include`s mostly keep to the default layout. */
function guessFolder(projectPath: string, folders: Build["folders"]): string {
  return path.join(folders.get(":") ?? "", ...projectPath.split(":"));
}

function jarsAmong(places: string[], names: string[], { mayOpen }: Build): string[] {
  if (names.includes("fileTree")) return jarsUnder(places, mayOpen);
  return names.includes("files") ? places.filter((file) => file.endsWith(".jar") && mayOpen(file) && isFile(file)) : [];
}
