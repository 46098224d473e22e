// The view of the pack's diagnostics and tests.

import { h } from "preact";
import { ask } from "./answers.js";
import { caveatList } from "./caveats.js";
import { findingList } from "./findings.js";
import { plural } from "./format.js";
import { answered, aside, section } from "./parts.js";

/** @param {Pack} pack @returns {View} */
export function checksView(pack) {
  const rejected = ask("state").value?.rejected;
  const findings = rejected ?? pack.findings;
  const content = [
    h("h1", {}, "Checks"),
    section("Diagnostics", findings.list.length > 0 ? findingList(findings) : aside("No faults were found.")),
    section(
      rejected ? "Tests of the last version without errors" : "Tests",
      answered(ask("tests"), (tests) => testList(tests ?? [])),
    ),
  ];
  return { title: "Checks", content };
}

/** The number of diagnostics and failed tests, beside the link to this view. @param {Pack} pack */
export function checksBadge(pack) {
  const findings = ask("state").value?.rejected ?? pack.findings;
  const failedTests = ask("tests").value?.filter(hasFailed).length ?? 0;
  const count = findings.list.length + findings.omitted + failedTests;
  const isBad = failedTests > 0 || findings.list.some(({ severity }) => severity === "error");
  return count > 0 && [" ", h("span", { class: isBad ? "count bad" : "count" }, String(count))];
}

/** @param {TestResult} test */
function hasFailed(test) {
  return test.findings.list.length > 0;
}

/** @param {TestResult[]} tests */
function testList(tests) {
  if (tests.length === 0) return aside("This pack has no tests.");
  const verdict = (/** @type {TestResult} */ test) => {
    const mark = hasFailed(test)
      ? h("span", { class: "fell", role: "img", "aria-label": "failed" }, "✗ ")
      : h("span", { class: "rose", role: "img", "aria-label": "passed" }, "✓ ");
    return h("li", {}, mark, test.name, findingList(test.findings), caveatList(test.caveats));
  };
  const passed = tests.filter((test) => !hasFailed(test));
  return [
    aside(`${passed.length} of ${plural(tests.length, "test")} passed.`),
    h("ul", { class: "list" }, [...tests.filter(hasFailed), ...passed].map(verdict)),
  ];
}
