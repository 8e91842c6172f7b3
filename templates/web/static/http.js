import { gettext } from "./wording.js";

const PATIENCE = 20_000;
// Browsers let only a small request outlive its page.
const KEEPALIVE_BYTES = 60_000;

/** `status` is 0 if the server was not reached. */
export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function ask(url, options) {
  let response, reply;
  try {
    // The site's name alone. Under the page's stricter policy, some browsers would hide the origin too.
    response = await fetch(url, { ...options, referrerPolicy: "strict-origin" });
    reply = await response.json();
  } catch {
    if (response?.status === 413) throw new Failure(gettext("That is too large for the server."), 413);
    throw new Failure(gettext("The server could not be reached. Check your connection."), 0);
  }
  if (!response.ok) throw new Failure(reply.error, response.status);
  return reply;
}

export function get(url) {
  return ask(url, { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE) });
}

export function post(url, values, { leaving = false } = {}) {
  // Half of a character, left by deleting into an emoji, is not valid text.
  const whole = (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value);
  const body = JSON.stringify(values, whole);
  return ask(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    keepalive: leaving && new Blob([body]).size < KEEPALIVE_BYTES,
    signal: AbortSignal.timeout(PATIENCE),
  });
}

export function postPdf(url, file) {
  return ask(url, { method: "POST", headers: { "Content-Type": "application/pdf" }, body: file });
}

export function postBytes(url, bytes) {
  return ask(url, { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: bytes });
}
