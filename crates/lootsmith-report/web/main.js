// Starts a written guide or a live page. The playground has a start of its own.

import { startReport } from "./app.js";
import { guideSource } from "./guide-source.js";
import { followServer, serverSource } from "./server-source.js";
import { update } from "./state.js";

const heldAnswers = JSON.parse(document.getElementById("answers")?.textContent ?? "null");
const reportRoot = document.getElementById("report") ?? document.body;
if (heldAnswers) {
  update({ kind: "guide" });
  startReport(reportRoot, guideSource(heldAnswers));
} else {
  update({ kind: "live", isReachable: false });
  startReport(reportRoot, serverSource);
  void followServer();
}
