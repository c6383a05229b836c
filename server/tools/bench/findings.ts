/** `npm run bench:findings [-- ohc …]`: counts and lists the layout advice on real libraries. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { isLead } from "../../src/protocol/findings";
import { DEFAULT_SETTINGS, type Settings } from "../../src/protocol/settings";
import { indexAll } from "../support/analyze";
import { fetchLibrary } from "../support/libraries";
import { javaFilesIn } from "../support/sources";

/** Concurrent libraries and engines. */
const LIBRARIES: Record<string, string> = {
  sentinel: "com.alibaba.csp:sentinel-core:1.8.8",
  hystrix: "com.netflix.hystrix:hystrix-core:1.5.18",
  servo: "com.netflix.servo:servo-core:0.13.2",
  spectator: "com.netflix.spectator:spectator-api:1.8.2",
  prometheus: "io.prometheus:prometheus-metrics-core:1.3.5",
  opentelemetry: "io.opentelemetry:opentelemetry-sdk-metrics:1.45.0",
  lru: "com.googlecode.concurrentlinkedhashmap:concurrentlinkedhashmap-lru:1.4.2",
  ohc: "org.caffinitas.ohc:ohc-core:0.7.4",
  xnio: "org.jboss.xnio:xnio-api:3.8.16.Final",
  mina: "org.apache.mina:mina-core:2.2.4",
  grizzly: "org.glassfish.grizzly:grizzly-framework:4.0.2",
  httpcore: "org.apache.httpcomponents.core5:httpcore5:5.3.1",
  quasar: "co.paralleluniverse:quasar-core:0.8.0",
  multiverse: "org.multiverse:multiverse-core:0.7.0",
  rocketmq: "org.apache.rocketmq:rocketmq-store:5.3.1",
  dubbo: "org.apache.dubbo:dubbo-common:3.3.2",
  je: "com.sleepycat:je:18.3.12",
  infinispan: "org.infinispan:infinispan-core:15.0.11.Final",
  orientdb: "com.orientechnologies:orientdb-core:3.2.36",
  armeria: "com.linecorp.armeria:armeria:1.31.3",
  ignite: "org.apache.ignite:ignite-core:2.16.0",
  flink: "org.apache.flink:flink-runtime:1.20.0",
  elasticsearch: "org.elasticsearch:elasticsearch:8.15.5",
};

const settings: Settings = { ...DEFAULT_SETTINGS, disabledRules: ["false-sharing", "unordered-access"] };
const textOf = (file: string): string => readFileSync(file, "utf8");
const total = { lines: 0, findings: 0 };

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LIBRARIES)) {
  if (!Object.hasOwn(LIBRARIES, name))
    throw new Error(`No library '${name}'. There are: ${Object.keys(LIBRARIES).join(", ")}`);
  const { sources: root, dependencies: classpath } = fetchLibrary({ coordinates: LIBRARIES[name] });
  const sources = javaFilesIn(root);
  const configuration = { modules: [{ root, sources, supportingSources: [], dependencies: [], classpath }], settings };
  const { all } = indexAll(configuration).queries.advice();
  const findings = all.filter((each) => !isLead(each));
  const lines = sources.reduce((sum, file) => sum + textOf(file).split("\n").length - 1, 0);
  console.log(`${name}: ${findings.length} findings and ${all.length - findings.length} leads in ${lines} lines`);
  for (const { rule, file, line, message, evidence } of findings) {
    console.log(`  ${path.relative(root, file)}:${line}: ${rule}: ${message}`);
    for (const each of evidence) console.log(`      ${path.basename(each.file)}:${each.line}: ${each.message}`);
  }
  total.lines += lines;
  total.findings += findings.length;
}
console.log(`In all: ${total.findings} findings in ${total.lines} lines`);
