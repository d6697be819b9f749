// Talks to the server. Whatever goes wrong is thrown as a Refusal, whose findings can be shown.

import { language, say } from "./words.js";

export class Refusal extends Error {
  constructor(status, findings) {
    super(findings[0].text);
    Object.assign(this, { status, findings });
  }
}

async function ask(path, query = {}, options = {}) {
  const pairs = Object.entries({ language: language(), ...query }).flatMap(([key, values]) =>
    [values ?? []].flat().map((value) => [key, value]),
  );
  const response = await fetch(`api/${path}?${new URLSearchParams(pairs)}`, options).catch(() => null);
  if (response?.ok) return response;
  const status = response?.status ?? 0;
  const told = await response?.json().catch(() => null);
  throw new Refusal(status, told?.findings ?? [{ severity: "fault", text: failure(status) }]);
}

export const silence = () => say("The server does not answer. Start `aoe3 serve` again, and the game goes on.");

function failure(status) {
  if (status === 0) return silence();
  return status === 413
    ? say("This file is too large for a saved game or a scenario.")
    : say("The server has failed. Its window says why.");
}

const posting = (type, body) => ({ method: "POST", headers: { "Content-Type": type }, body });

export const get = async (path, query) => (await ask(path, query)).json();
export const getFile = async (path, query) => (await ask(path, query)).blob();
export const post = async (path, body, query) =>
  (await ask(path, query, posting("application/json", JSON.stringify(body)))).json();
export const postFile = async (path, file, query) =>
  (await ask(path, query, posting("application/octet-stream", file))).json();

/** The findings of a refusal. Any other error is a bug of the page, and stays one. */
export function findingsOf(error) {
  if (error instanceof Refusal) return error.findings;
  throw error;
}
