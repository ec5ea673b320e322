// Work that is too long to begin at every edit. It begins when a button is pressed, for the story as it then is.
import { signal } from "@preact/signals";
import type { Answer } from "../crew/calls.ts";
import { ask, type Order } from "../crew/crew.ts";
import { isSameOrder, type Live } from "../crew/live.ts";
import { live } from "../odds/story.ts";

export function onRequest<Name extends "tune" | "reach">(
  name: Name,
  order: () => Order | null,
): { work: Live<Order, Answer<Name>>; begin: (event: Event) => void } {
  const asked = signal<Order | null>(null);
  const work = live<Order, Answer<Name>>(
    () => (asked.value && isSameOrder(asked.value, order()) ? asked.value : null),
    async (question, signal, show) => {
      show(await ask(question, signal, name, {} as Parameters<typeof ask<Name>>[3]));
    },
  );
  return {
    work,
    begin(event) {
      event.preventDefault();
      asked.value = order();
      if (work.isStopped.value) work.restart();
    },
  };
}
