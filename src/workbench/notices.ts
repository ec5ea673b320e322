// The licences that must go with the page, read from the packages that it is built from.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");
const debianPackages = [
  "libfmt-dev",
  "libhwy-dev",
  "libkainjow-mustache-dev",
  "libtomlplusplus-dev",
  "nlohmann-json3-dev",
  "libicu-dev",
];

function npmLicences(): [string, string][] {
  const lock = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8")) as {
    packages: Record<string, { dev?: boolean }>;
  };
  return Object.entries(lock.packages)
    .filter(([path, { dev }]) => path !== "" && !dev)
    .flatMap(([path]) =>
      readdirSync(join(root, path))
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name): [string, string] => [path.replace("node_modules/", ""), join(root, path, name)]),
    );
}

export function notices(emscripten: string): string {
  const files: [string, string][] = [
    ["Oddsmith", join(root, "LICENSE")],
    ["Emscripten", join(emscripten, "LICENSE")],
    ["musl", join(emscripten, "system/lib/libc/musl/COPYRIGHT")],
    ...debianPackages.map((name): [string, string] => [name, `/usr/share/doc/${name}/copyright`]),
    ...npmLicences(),
  ];
  const namesByText = Map.groupBy(files, ([, path]) => readFileSync(path, "utf8").trim());
  return [...namesByText]
    .map(([text, named]) => `== ${named.map(([name]) => name).join(", ")} ==\n\n${text}`)
    .join("\n\n");
}
