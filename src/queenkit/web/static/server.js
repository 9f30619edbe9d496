// Every answer comes from the library, through here.

export async function post(question, body, signal) {
  let response;
  try {
    response = await fetch(`api/${question}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal,
    });
  } catch (error) {
    throw signal?.aborted ? error : new Error("The server is not answering. Is queenkit play running?");
  }
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** Questions about one state of the page. Once it moves on, they are withdrawn. */
export class Conversation {
  #controller = new AbortController();

  constructor(onError) {
    this.onError = onError;
  }

  moveOn() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /** Resolves to null if the question failed or was withdrawn. */
  async ask(question, body, onError = this.onError) {
    const { signal } = this.#controller;
    try {
      const answer = await (await post(question, body, signal)).json();
      return signal.aborted ? null : answer;
    } catch (error) {
      if (!signal.aborted) onError(error.message);
      return null;
    }
  }
}
