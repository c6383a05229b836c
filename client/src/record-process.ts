/** It has several commands, a redirection, or a variable set before it. */
const NEEDS_OWN_SHELL = /[;&|<>()\n]|^\w+=/;

/** The program and arguments that put `recorder` before a command line, which means what it would in a shell. */
export function recordingProcess(recorder: string[], command: string, platform: NodeJS.Platform): string[] {
  if (platform === "win32") return [...recorder, "cmd.exe", "/d", "/s", "/c", command];
  if (NEEDS_OWN_SHELL.test(command)) return [...recorder, "/bin/sh", "-c", command];
  // The shell only splits it into words, since the recorder goes by the program's name, as for Gradle.
  return ["/bin/sh", "-c", `exec "$@" ${command}`, "sh", ...recorder];
}
