/** The text of docs/licences.md, from the lockfile and the catalogue of base models. */
import catalogue from '../core/base-models/catalogue.json' with { type: 'json' };
import { modelsWanted } from '../core/base-models/get.ts';
import { runTimePackages as packages } from './run-time-packages.ts';

export const licencesPath = new URL('../docs/licences.md', import.meta.url);

const isInInstaller = (name: string) => modelsWanted([]).some((model) => model.name === name);

function copyleft(): string {
  const under = (licence: RegExp) => packages.filter((entry) => licence.test(entry.licence));
  const list = (entries: typeof packages) => entries.map(({ name, licence }) => `\`${name}\` (${licence})`).join(', ');
  const [strong, weak] = [under(/\bA?GPL/), under(/\b(LGPL|MPL)/)];
  const paragraphs = [
    strong.length === 0
      ? 'No run-time dependency is under the GPL.'
      : `Under the GPL: ${list(strong)}.

- Using Voicekeep puts no duty on you. Your recordings, transcripts and learned models are not affected.
- This repository and the \`npm pack\` file hold no GPL code, because npm fetches it at install time.
- If you pass on Voicekeep together with its dependencies, as an installer or a copied folder, the GPL covers that
  whole copy. You must include the licence and offer all of its source, you may add no restrictions, and every other
  part must have a licence compatible with that version of the GPL. Apache-2.0, which some packages below use, is
  compatible with version 3 and not with version 2 alone.
- To pass on a copy free of these terms, leave out the GPL code.${
          strong.some(({ name }) => name.includes('aac'))
            ? ' Without the AAC decoder, Voicekeep cannot read\n  M4A and AAC files or the sound of most MP4 and MOV files.'
            : ''
        }`,
  ];
  if (weak.length > 0) {
    paragraphs.push(`Under a weak copyleft: ${list(weak)}. The MP3 encoder holds LAME and the decoder mpg123, which are under the LGPL.
If you pass these on, you must offer their source, with any changes you made to them. Voicekeep's own code is not affected.`);
  }
  return paragraphs.join('\n\n');
}

export const licencesPage = `# Licences

Voicekeep's own code is under the MIT licence, in \`LICENSE\`. \`npm run licences\` writes this page from the lockfile.

## Passing Voicekeep on

${copyleft()}

## Models

| Model | Licence | Comes |
|---|---|---|
| Silero VAD | mit | in \`resources/silero-vad\`, with its licence |
${Object.entries(catalogue)
  .map(
    ([name, { licence }]) =>
      `| ${name} | ${licence} | ${isInInstaller(name) ? 'in an installer, converted to int8; otherwise ' : ''}when first needed |`,
  )
  .join('\n')}

\`voicekeep models\` shows the licence of any other base model that you have fetched.

## The window

The window is built with React and other libraries, which are bundled into it. The build writes their names and
licences to \`dist/window/licences.md\`. The fonts Andika, Charis SIL and Gentium Plus are SIL International's,
under the SIL Open Font License 1.1, which is beside them in \`resources/fonts\`. Electron is under the MIT licence.

## In an installer

An installer holds every run-time dependency, so all of the above applies to whoever passes one on. Its
\`resources/licences\` folder has this page, each package's own notice, and the full text of each licence. Electron's
and Chromium's are in \`LICENSE.electron.txt\` and \`LICENSES.chromium.html\`.

The AAC decoder's package says GPL-2.0. The FAAD2 inside it allows version 2 or any later one.

ONNX Runtime (copyright Microsoft Corporation) builds in other libraries. Their notices are in its repository's
\`ThirdPartyNotices.txt\`, which its npm package leaves out, and so an installer does too. The Windows installer also
holds DirectML, the DirectX shader compiler and the Visual C++ runtime, under Microsoft's own terms.

## Run-time dependencies

Each licence is the one that the package declares.

| Package | Version | Licence |
|---|---|---|
${packages.map(({ name, version, licence }) => `| ${name} | ${version} | ${licence} |`).join('\n')}
`;
