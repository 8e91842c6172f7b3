"use strict";

const POLL_MILLISECONDS = 400;

async function textOf(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function reloadOnSave() {
  const connection = document.getElementById("connection");
  try {
    if ((await textOf("stamp")) !== document.body.dataset.stamp) return location.reload();
    connection.textContent = "";
  } catch {
    connection.textContent = "The preview has stopped.";
  }
  setTimeout(reloadOnSave, POLL_MILLISECONDS);
}

// Checking takes longer than drawing a few variants, so the page does not wait for it.
async function showFindings() {
  const findings = document.getElementById("findings");
  findings.innerHTML = await textOf("findings").catch(() => "");
  const listed = [...findings.children].map((finding) => finding.textContent);
  for (const error of document.querySelectorAll("[role=alert]")) {
    if (listed.includes(error.textContent)) error.remove();
  }
  const problems = document.querySelectorAll(".fault").length;
  const count = document.getElementById("problems");
  count.textContent = `${problems} problem${problems > 1 ? "s" : ""}`;
  count.hidden = !problems;
}

reloadOnSave();
showFindings();
