/** The marks on the lines that wait for memory, and the panel's simulation. */
import {
  type ClientCapabilities,
  type Connection,
  type InlayHint,
  Range,
  type TextDocuments,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { ProfileError } from "../profile/load";
import { DEFAULT_NODES, MACHINES, SHOW_SIMULATION, SIMULATION, type SimulationView } from "../protocol/simulation";
import type { Service } from "../service/service";
import { uriOf } from "./convert";
import type { OpenDocuments } from "./documents";
import type { ProfileKeeper } from "./profile";

const NO_OBJECTS =
  "There is no run to replay. Record one with “oopredict record --objects -- COMMAND”, and load it with “OOPredictor: Load Profile…”.";

/** At the ends of their lines, where they move no code. */
async function missMarks(
  service: Service,
  file: string,
  document: TextDocument,
  hasCommands: boolean,
): Promise<InlayHint[]> {
  const command = hasCommands ? { title: "Show Simulation", command: SHOW_SIMULATION } : undefined;
  return (await service.missingLines(file)).map(({ line, figures, explanation }) => ({
    position: { line: line - 1, character: document.getText(Range.create(line - 1, 0, line, 0)).trimEnd().length },
    label: [{ value: `${figures} (simulated)`, tooltip: explanation, command }],
    paddingLeft: true,
  }));
}

async function simulationOf(service: Service): Promise<SimulationView> {
  const machine = { ...MACHINES.default, line: service.workspace.configuration.settings.cacheLine };
  try {
    const simulation = await service.simulation({ machine, nodes: DEFAULT_NODES });
    if (!simulation) return { empty: NO_OBJECTS };
    return {
      simulation: { ...simulation, sites: simulation.sites.map((site) => ({ ...site, file: uriOf(site.file) })) },
    };
  } catch (error) {
    if (error instanceof ProfileError) return { empty: error.message };
    throw error;
  }
}

/** Returns the function to call when results may have changed. */
export function serveMisses(
  connection: Connection,
  service: Service,
  {
    documents,
    open,
    profile,
  }: { documents: TextDocuments<TextDocument>; open: Pick<OpenDocuments, "fileOf">; profile: ProfileKeeper },
  capabilities: ClientCapabilities,
  hasCommands: boolean,
): () => Promise<void> {
  connection.onRequest(SIMULATION, () => profile.settled().then(() => simulationOf(service)));
  connection.languages.inlayHint.on(async ({ textDocument: { uri }, range }) => {
    const [file, document] = [await open.fileOf(uri), documents.get(uri)];
    const marks = typeof file === "string" && document ? await missMarks(service, file, document, hasCommands) : [];
    return marks.filter(({ position }) => position.line >= range.start.line && position.line <= range.end.line);
  });

  // A client asks again after an edit by itself, and redraws all its hints if it is told to.
  let marked: unknown;
  return async () => {
    const { profile: run } = service.workspace.configuration;
    const misses = run?.kind === "recording" ? run.misses : undefined;
    if (misses === marked) return;
    marked = misses;
    if (capabilities.workspace?.inlayHint?.refreshSupport) await connection.languages.inlayHint.refresh();
  };
}
