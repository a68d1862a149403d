import { VERSION } from "../../base/version.ts";
import type { AuditReport } from "./audit.ts";
import type { SourceLine } from "./finding.ts";
import { RULES } from "./rules.ts";

const ROOT = "%SRCROOT%";

/** The report as a SARIF 2.1.0 log. */
export function toSarif({ folder, findings, notAnalysed }: AuditReport): object {
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const notifications = notAnalysed.map(({ subject, reason }) => ({
    level: "note",
    message: { text: `Not analysed (${reason}): ${subject}` },
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "belay", version: VERSION, rules } },
      originalUriBaseIds: { [ROOT]: { uri: `file://${toUri(folder).replace(/\/?$/, "/")}` } },
      invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
      results: findings.map((finding) => ({
        ruleId: finding.rule,
        ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
        level: finding.severity,
        message: { text: `${finding.message} Fix: ${finding.fix}` },
        locations: [toLocation(finding)],
        relatedLocations: finding.also.map((place, id) => ({ id, ...toLocation(place) })),
        properties: { harnesses: finding.harnesses },
      })),
    }],
  };
}

function toLocation({ file, line }: SourceLine): object {
  return { physicalLocation: { artifactLocation: { uri: toUri(file), uriBaseId: ROOT }, region: { startLine: line } } };
}

function toUri(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
