import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { noTests, type TestResults } from "./tests.ts";

/** Reads a JUnit XML report. Gives nothing for other XML, and throws if the text is not XML. */
export function readJunit(xml: string): TestResults | undefined {
  const { root } = parseXml(xml.trimStart(), { ignoreUndefinedEntities: true });
  if (!root || !/^testsuites?$/.test(root.name)) return undefined;
  const results = noTests("JUnit XML");
  addSuite(root, results);
  return results;
}

function addSuite(suite: XmlElement, results: TestResults): void {
  for (const element of elementsIn(suite)) {
    if (element.name === "testcase") addTest(element, suite, results);
    else addSuite(element, results);
  }
}

function addTest(test: XmlElement, suite: XmlElement, results: TestResults): void {
  const { name = "", classname, file, status = "" } = test.attributes;
  const group = classname || suite.attributes.name;
  const id = !group || name.startsWith(group) ? name : `${group} > ${name}`;
  const details = elementsIn(test);
  const failure = details.find((detail) => detail.name === "failure" || detail.name === "error");
  const isSkipped = details.some((detail) => detail.name === "skipped") || /^(?:notrun|disabled|skipped)$/.test(status);
  if (failure) results.failed.push({ id, file, message: failure.attributes.message || failure.text.trim() });
  else results[isSkipped ? "skipped" : "passed"].push(id);
}

function elementsIn(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child): child is XmlElement => child instanceof XmlElement);
}
