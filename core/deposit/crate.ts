/** RO-Crate 1.1 metadata, with the Language Data Commons' terms for speakers and annotations. */
import type { BriefTerms } from '../guardianship/brief-terms.ts';
import type { LibraryEntry } from '../library/library.ts';

type File = { path: string; size: number; sha256: string; type?: string };

interface Deposit {
  collection: string;
  language: { name: string; tag: string };
  items: (LibraryEntry & { item: string; audio: File; transcript: File })[];
  /** The terms, and any licence. */
  pages: File[];
  terms: BriefTerms;
}

const link = (id: string) => ({ '@id': id });
const person = (name: string) => `#speaker-${encodeURIComponent(name.toWellFormed())}`;
const file = ({ path, size, sha256, type }: File) => ({
  '@id': path,
  '@type': 'File',
  name: path.split('/').at(-1),
  contentSize: `${size}`,
  encodingFormat: type,
  sha256,
});

/** A recording's notes are the team's own, and are left out. */
export function crateOf({ collection, language, items, pages, terms }: Deposit) {
  const shared = { inLanguage: link('#language'), license: link('#terms') };
  const graph = [
    {
      '@id': 'ro-crate-metadata.json',
      '@type': 'CreativeWork',
      about: link('./'),
      conformsTo: link('https://w3id.org/ro/crate/1.1'),
    },
    {
      '@id': './',
      '@type': ['Dataset', 'RepositoryCollection'],
      identifier: collection,
      name: `Recordings in ${language.name}`,
      description: [`Recordings in ${language.name}, with their transcripts.`, ...terms.notices].join(' '),
      datePublished: new Date().toISOString().slice(0, 10),
      ...shared,
      hasMember: items.map(({ item }) => link(`${item}/`)),
      hasPart: [
        ...items.flatMap(({ item, audio, transcript }) => [`${item}/`, audio.path, transcript.path]),
        ...pages.map(({ path }) => path),
      ].map(link),
    },
    { '@id': '#language', '@type': 'Language', name: language.name, alternateName: language.tag },
    { '@id': '#terms', '@type': 'CreativeWork', name: 'Terms of use', description: terms.lines.join('\n') },
    ...[...new Set(items.flatMap(({ speakers }) => speakers))].map((name) => ({
      '@id': person(name),
      '@type': 'Person',
      name,
    })),
    ...pages.map(file),
    ...items.flatMap(({ item, title, date, place, genre, speakers, duration, draft, audio, transcript }) => [
      {
        '@id': `${item}/`,
        '@type': ['Dataset', 'RepositoryObject'],
        identifier: `${collection}-${item}`,
        name: title,
        dateCreated: date || undefined,
        locationCreated: place || undefined,
        genre: genre || undefined,
        ...shared,
        memberOf: link('./'),
        'ldac:speaker': speakers.map((name) => link(person(name))),
        hasPart: [audio, transcript].map(({ path }) => link(path)),
      },
      { ...file(audio), duration: `PT${duration.toFixed(1)}S`, 'ldac:materialType': link('ldac:PrimaryMaterial') },
      {
        ...file(transcript),
        description: draft ? 'Some of this text was drafted by a machine, and nobody has checked it.' : undefined,
        'ldac:materialType': link('ldac:Annotation'),
        'ldac:annotationOf': link(audio.path),
      },
    ]),
  ];
  return {
    '@context': [
      'https://w3id.org/ro/crate/1.1/context',
      { ldac: 'https://w3id.org/ldac/terms#', sha256: 'https://schema.org/sha256' },
    ],
    '@graph': graph,
  };
}
