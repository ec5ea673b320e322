// The licences that must go with the page, read from the packages that it is built from.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");
const libraries = [
  { debian: "libfmt-dev", conda: "fmt" },
  { debian: "libhwy-dev", conda: "libhwy" },
  { debian: "libtomlplusplus-dev", conda: "tomlplusplus" },
  { debian: "nlohmann-json3-dev", conda: "nlohmann_json" },
  { debian: "libicu-dev", conda: "icu" },
];

function libraryLicences(): [string, string][] {
  const environment = process.env.ODDSMITH_CONDA;
  return libraries.flatMap(({ debian, conda }): [string, string][] => {
    if (!environment) return [[debian, `/usr/share/doc/${debian}/copyright`]];
    const folder = join(environment, "share/licenses", conda);
    return readdirSync(folder).map((name) => [conda, join(folder, name)]);
  });
}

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
    ...libraryLicences(),
    ...npmLicences(),
  ];
  const namesByText = Map.groupBy(files, ([, path]) => readFileSync(path, "utf8").trim());
  return [...namesByText]
    .map(([text, named]) => `== ${named.map(([name]) => name).join(", ")} ==\n\n${text}`)
    .join("\n\n");
}
