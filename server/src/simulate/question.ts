/** What the sources tell a replay. */
import { heapQuestion } from "../heap/question";
import { hotFields } from "../locality/copying/hot-fields";
import { methodRuns } from "../locality/frequency";
import type { World } from "../predict/calls/targets";
import type { Finding } from "../protocol/findings";
import type { Settings } from "../protocol/settings";
import type { LayoutChange } from "../protocol/simulation";
import type { SourceFacts } from "./simulate";

export function sourceFacts(world: World, settings: Settings): SourceFacts {
  const { program } = world;
  const classes = program.files().flatMap((file) => program.indexOf(file)!.classes.map((each) => ({ ...each, file })));
  const unmeasured = { ...world, useProfile: false };
  const hot = hotFields(unmeasured, methodRuns(unmeasured, settings.model).runs);
  return {
    files: new Map(classes.map(({ name, file }) => [name, file])),
    padded: heapQuestion(program, settings).padded,
    hotFields: new Map(classes.filter(({ id }) => hot.has(id)).map(({ id, name }) => [name, hot.get(id)!])),
  };
}

export function advisedChanges(findings: Finding[]): LayoutChange[] {
  return findings.flatMap(({ rule, class: name, field, coldFields }): LayoutChange[] => {
    if (rule === "inline-object" && field) return [{ change: rule, class: name, field }];
    return rule === "split-cold" && coldFields ? [{ change: rule, class: name, coldFields }] : [];
  });
}
