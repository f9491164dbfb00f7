// Requests to the command. The secret comes in the address, and stays in this tab alone.

if (location.hash) {
  sessionStorage.setItem("secret", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => location.reload());

/** `kind` is "unreachable", "forbidden" or "refused". */
export class Failure extends Error {
  constructor(kind, message = "") {
    super(message);
    this.kind = kind;
  }
}

export async function call(name, asked) {
  let response;
  try {
    response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${sessionStorage.getItem("secret")}` },
      body: JSON.stringify(asked),
    });
    if (response.ok) return await response.json();
  } catch {
    throw new Failure("unreachable");
  }
  if (response.status === 403) throw new Failure("forbidden");
  const { problem } = await response.json().catch(() => ({ problem: response.statusText }));
  throw new Failure("refused", problem);
}
