/** The options that stand for settings. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { type Setting, type SettingName, SETTINGS } from "../protocol/settings";

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return Number(text);
}

function parseCountUpTo(maximum: number, text: string): number {
  if (parseCount(text) > maximum) throw new InvalidArgumentError(`It can be at most ${maximum}.`);
  return Number(text);
}

function parseShare(text: string): number {
  if (!/^(0?\.\d+|0|1|1\.0+)$/.test(text)) throw new InvalidArgumentError("It must be a number from 0 to 1.");
  return Number(text);
}

export function parseRules(text: string, earlier: string[] = []): string[] {
  const rules: readonly string[] = SETTINGS.disabledRules.items.enum;
  const names = [...earlier, ...text.split(",").map((name) => name.trim())];
  if (names.some((name) => !rules.includes(name))) throw new InvalidArgumentError(`The rules are ${rules.join(", ")}.`);
  return rules.filter((rule) => names.includes(rule));
}

export function optionFor(name: SettingName): Option {
  const setting: Setting = SETTINGS[name];
  const option = new Option(...setting.option);
  if ("enum" in setting) return option.choices(setting.enum.map(String)).default(setting.default);
  if (name === "profile") return option.argParser((file: string, earlier: string[] = []) => [...earlier, file]);
  if (!("maximum" in setting)) return name === "disabledRules" ? option.argParser(parseRules) : option;
  const parse = setting.type === "integer" ? (text: string) => parseCountUpTo(setting.maximum, text) : parseShare;
  return option.argParser(parse).default(setting.default);
}

function withOptions(command: Command, ...names: SettingName[]): Command {
  for (const name of names) command.addOption(optionFor(name));
  return command;
}

export function withAnalysisOptions(command: Command): Command {
  return withOptions(command, "model", "depth", "warnBelow", "profile", "classpath")
    .option("--no-cache", "neither read nor write the cache")
    .showHelpAfterError("Run it with --help for its options.");
}

export function withJvmOptions(command: Command): Command {
  return withOptions(command, "jvm", "cacheLine", "compressedOops", "restrictContended");
}
