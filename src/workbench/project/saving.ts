// What leaves the page: the author's files, a report, and a command.
import { zipSync } from "fflate";
import { ask } from "../crew/crew.ts";
import type { Progress } from "../odds/threadtest.ts";
import { bytesOf, nameOf, stemOf } from "./files.ts";
import { notice, whileBusy } from "./notice.ts";
import { project } from "./project.ts";

function download(name: string, bytes: Uint8Array): void {
  const link = document.createElement("a");
  link.download = name;
  // With this type no browser shows it, or changes its extension.
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

export function saveFiles(): void {
  const { files, name, trials } = project.value;
  const [only] = files;
  if (only && files.length === 1) download(nameOf(only.path), bytesOf(only));
  else
    download(
      `${stemOf(name)}.zip`,
      zipSync(Object.fromEntries(files.map((file) => [file.path, bytesOf(file)]))),
    );
  if (trials.length > 0)
    notice.value = {
      text: "Saved as written. To save a slider's value too, press Keep beside it and save again.",
    };
}

export async function saveReport({ order, odds, tally }: Progress, form: "json" | "html"): Promise<void> {
  const control = new AbortController();
  const bytes = await whileBusy("Writing the report…", control, () =>
    ask(order, control.signal, "document", { tallies: [tally], threads: odds.threads, form }),
  );
  download(`${stemOf(order.story)}-report.${form}`, bytes);
}

export async function copyCommand(command: string): Promise<void> {
  await navigator.clipboard.writeText(command);
  notice.value = { text: `Copied. Run it beside the saved files: \`${command}\`` };
}
