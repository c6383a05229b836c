/** Build files, with the versions of the class files that Maven's compiler plugin 3.13 and Gradle 9 write for them on JDK 25. */
import { type Files, parent, pom, tag } from "./workspace";

export type Case = [name: string, files: Files, main: number | undefined, test: number | undefined];

const properties = (entries: Record<string, string | number>) =>
  tag("properties", ...Object.entries(entries).map(([name, value]) => tag(name, String(value))));
const compiler = (...content: string[]) =>
  tag("plugins", tag("plugin", tag("artifactId", "maven-compiler-plugin"), tag("version", "3.13.0"), ...content));
const configured = (name: string, value: string | number) => tag("configuration", tag(name, String(value)));
const execution = (id: string, ...content: string[]) => tag("execution", tag("id", id), ...content);
const project = (...content: string[]) => ({ "p/pom.xml": pom("g:a:1", ...content) });
const child = (inParent: string[], ...content: string[]) => ({
  "pom.xml": pom("g:top:1", tag("packaging", "pom"), ...inParent),
  ...project(parent("g:top:1"), ...content),
});

export const MAVEN_CASES: Case[] = [
  ["nothing", project(tag("build", compiler())), 8, 8],
  ["a release", project(properties({ "maven.compiler.release": 17, "maven.compiler.target": 21 })), 17, 17],
  ["a target", project(properties({ "maven.compiler.source": "1.8", "maven.compiler.target": 21 })), 21, 21],
  [
    "a release for tests",
    project(properties({ "maven.compiler.release": 11, "maven.compiler.testRelease": 21 })),
    11,
    21,
  ],
  [
    "the plugin over a property",
    project(properties({ "maven.compiler.release": 21 }), tag("build", compiler(configured("release", 17)))),
    17,
    17,
  ],
  [
    "a managed plugin with the child's property",
    child(
      [properties({ v: 11 }), tag("build", tag("pluginManagement", compiler(configured("release", "${v}"))))],
      properties({ v: 21 }),
    ),
    21,
    21,
  ],
  [
    "the parent's plugin over the child's managed one",
    child(
      [tag("build", compiler(configured("release", 17)))],
      tag("build", tag("pluginManagement", compiler(configured("release", 21)))),
    ),
    17,
    17,
  ],
  [
    "a plugin that is not inherited",
    child(
      [tag("build", compiler(tag("inherited", "false"), configured("release", 11)))],
      properties({ "maven.compiler.release": 21 }),
    ),
    21,
    21,
  ],
  [
    "an execution for tests",
    project(
      tag(
        "build",
        compiler(
          configured("release", 17),
          tag("executions", execution("default-testCompile", configured("release", 21))),
        ),
      ),
    ),
    17,
    21,
  ],
  [
    "an execution in place of the default one",
    project(
      tag(
        "build",
        compiler(
          configured("release", 21),
          tag(
            "executions",
            execution("default-compile", tag("phase", "none")),
            execution("java", tag("goals", tag("goal", "compile")), configured("release", 11)),
          ),
        ),
      ),
    ),
    11,
    21,
  ],
  [
    "a profile",
    project(
      properties({ "maven.compiler.release": 21 }),
      tag(
        "profiles",
        tag(
          "profile",
          tag("id", "new"),
          tag("activation", tag("jdk", "[9,)")),
          tag("build", compiler(configured("release", 11))),
        ),
      ),
    ),
    11,
    11,
  ],
  [
    "an option in .mvn",
    {
      ...project(properties({ "maven.compiler.release": 21 })),
      "p/.mvn/maven.config": "-Dmaven.compiler.release=17\r\n",
    },
    17,
    17,
  ],
];

const groovy = (script: string, files: Files = {}) => ({
  "p/build.gradle": `plugins { id 'java' }\n${script}`,
  ...files,
});
const kotlin = (script: string, files: Files = {}) => ({
  "p/build.gradle.kts": `plugins { java }\n${script}`,
  ...files,
});

export const GRADLE_CASES: Case[] = [
  ["nothing", groovy(""), undefined, undefined],
  ["a source version", groovy("java { sourceCompatibility = '1.8' }"), 8, 8],
  ["a target", groovy("java.sourceCompatibility = 11\njava.targetCompatibility = JavaVersion.VERSION_21"), 21, 21],
  [
    "a chained assignment",
    groovy("java { sourceCompatibility = targetCompatibility = JavaVersion.VERSION_1_8 }"),
    8,
    8,
  ],
  [
    "a toolchain",
    kotlin("java {\r\n toolchain {\r\n  languageVersion.set(JavaLanguageVersion.of(17)) // 21\r\n }\r\n}"),
    17,
    17,
  ],
  [
    "a release over a toolchain",
    groovy(`tasks.withType(JavaCompile).configureEach { options.release = 11 }
      java.toolchain.languageVersion = JavaLanguageVersion.of(25)`),
    11,
    11,
  ],
  ["a release for the main task", groovy("compileJava.options.release.set(17)"), 17, undefined],
  [
    "a task over the project",
    kotlin(`tasks.named<JavaCompile>("compileTestJava") { targetCompatibility = "21" }
      java { sourceCompatibility = JavaVersion.VERSION_11; targetCompatibility = JavaVersion.VERSION_11 }`),
    11,
    21,
  ],
  ["an argument", groovy("tasks.withType(JavaCompile) { options.compilerArgs += ['--release', '17'] }"), 17, 17],
  ["a variable", kotlin("val wanted = 17\ntasks.withType<JavaCompile> { options.release = wanted }"), 17, 17],
  [
    "a property",
    groovy("java.sourceCompatibility = JavaVersion.toVersion(project.javaVersion)", {
      "p/gradle.properties": "javaVersion=17",
    }),
    17,
    17,
  ],
  [
    "a catalog",
    kotlin("java.toolchain.languageVersion = JavaLanguageVersion.of(libs.versions.java.get().toInt())", {
      "p/gradle/libs.versions.toml": '[versions]\njava = "17"',
    }),
    17,
    17,
  ],
  [
    "a launcher for tests, which compiles nothing",
    groovy("test { javaLauncher = javaToolchains.launcherFor { languageVersion = JavaLanguageVersion.of(17) } }"),
    undefined,
    undefined,
  ],
  [
    "the project over its parent",
    groovy("compileTestJava { options.release = 21 }", {
      "settings.gradle": "include 'p'",
      "build.gradle": "subprojects { tasks.withType(JavaCompile).configureEach { options.release = 17 } }",
    }),
    17,
    21,
  ],
  [
    "the project over its plugin",
    {
      "p/buildSrc/build.gradle": "plugins { id 'groovy-gradle-plugin' }",
      "p/buildSrc/src/main/groovy/shared.gradle":
        "plugins { id 'java' }\ntasks.withType(JavaCompile) { options.release = 11 }",
      "p/build.gradle": "plugins { id 'shared' }\ncompileTestJava.options.release = 21",
    },
    11,
    21,
  ],
];
