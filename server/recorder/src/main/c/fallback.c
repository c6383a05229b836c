/*
 * Stands in for libinstrument.so in a runtime image that lacks java.instrument. Such a JVM would die of -javaagent before
 * any Java code has run. It looks for the library in its own folder first and then on LD_LIBRARY_PATH, so only those
 * images load this one. It starts the launcher anew, in the same process, without the recorder's options.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FAILED (-1)

static char **read_arguments(void) {
  FILE *file = fopen("/proc/self/cmdline", "re");
  if (!file) return NULL;
  char **arguments = NULL;
  for (size_t count = 0;; count++) {
    arguments = realloc(arguments, (count + 1) * sizeof *arguments);
    if (!arguments) return NULL;
    size_t size = 0;
    arguments[count] = NULL;
    if (getdelim(&arguments[count], &size, '\0', file) < 0) {
      arguments[count] = NULL;
      return arguments;
    }
  }
}

/* Returns whether they were there. If not, the agent is the user's own. */
static int remove_added_options(void) {
  const char *added = getenv("OOPREDICT_ADDED_OPTIONS");
  const char *options = getenv("JAVA_TOOL_OPTIONS");
  const char *found = added && *added && options ? strstr(options, added) : NULL;
  if (!found) return 0;
  const char *after = found + strlen(added);
  char *rest;
  if (asprintf(&rest, "%.*s%s", (int) (found - options), options, after + strspn(after, " ")) < 0) return 0;
  return (*rest ? setenv("JAVA_TOOL_OPTIONS", rest, 1) : unsetenv("JAVA_TOOL_OPTIONS")) == 0;
}

static void note(const char *program, const char *outcome) {
  const char *notes = getenv("OOPREDICT_NOTES");
  FILE *file = notes ? fopen(notes, "ae") : NULL;
  fprintf(file ? file : stderr, "%s %s: it lacks the module java.instrument\n", program, outcome);
  if (file) fclose(file);
}

int Agent_OnLoad(void *vm, char *options, void *reserved) {
  char program[PATH_MAX];
  char **arguments = read_arguments();
  if (!realpath("/proc/self/exe", program) || !arguments) return FAILED;
  /* A program that embeds a JVM may have done work of its own, which must not be done twice. */
  if (!dlsym(dlopen(NULL, RTLD_LAZY), "JLI_Launch") || !remove_added_options()) {
    note(program, "could not start with an agent");
    return FAILED;
  }
  note(program, "ran unrecorded");
  execv(program, arguments);
  return FAILED;
}
