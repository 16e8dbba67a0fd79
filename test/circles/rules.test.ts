import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import type { Access } from '../../core/circles/access.ts';
import { newRecoveryKey } from '../../core/circles/keys.ts';
import { createCircle } from '../../core/circles/members.ts';
import { release, restrict } from '../../core/circles/restrict.ts';
import { consentOf, recordConsent } from '../../core/guardianship/consent.ts';
import { describeLeftOut, type ExportRequest, review } from '../../core/guardianship/gate.ts';
import { liftHold, placeHold } from '../../core/guardianship/holds.ts';
import { readLabels } from '../../core/guardianship/labels.ts';
import { readLog } from '../../core/guardianship/log.ts';
import { isHearable, setNotice, setProtocol } from '../../core/guardianship/protocols.ts';
import { attach, grant, listPermissions, revoke, setTerms } from '../../core/guardianship/terms.ts';
import { listModels } from '../../core/learning/models.ts';
import { listSpeakers, photoOf, saveSpeaker } from '../../core/library/speakers.ts';
import { exportProject } from '../../core/project/export.ts';
import { teachingSegments } from '../../core/project/teaching.ts';
import { search } from '../../core/search/search.ts';
import { vocabulary } from '../../core/search/vocabulary.ts';
import { newFolder } from '../formats/elan-files.ts';
import { wav, workspace } from '../project/workspace.ts';
import { guarded, keepModel, traces } from './guarded.ts';

const form = 'spoken';
const leftOut = (access: Access, request: ExportRequest) => review(access, request).leftOut.map(describeLeftOut);
async function exported(access: Access, request: ExportRequest) {
  const folder = newFolder();
  await Array.fromAsync(exportProject(access, { ...request, format: 'txt', folder }));
  return { names: readdirSync(folder).sort(), terms: () => readFileSync(join(folder, 'TERMS.html'), 'utf8') };
}

test('learning is on and the rest is off until a speaker says otherwise; exceptions outlast a yes and not a no', async () => {
  using space = await guarded();
  const { access } = space;
  const [one] = [await space.story('one', 'Ann', ['aba']), await space.story('two', 'Ann', ['oka'])];
  const teaching = { purpose: 'teaching', to: 'The school' } as const;
  const allowed = () =>
    review(access, teaching)
      .allowed.map(({ title }) => title)
      .join();
  assert.deepEqual(consentOf(access, 'Ann').now, { learning: true, teaching: false, archive: false, outside: false });
  assert.deepEqual((await exported(access, {})).names, ['TERMS.html', 'one.txt', 'two.txt']);
  assert.deepEqual(
    [(await exported(access, teaching)).names, leftOut(access, teaching)[0]],
    [[], 'one: left out: no consent from Ann'],
  );
  for (const [recordings, given, expected] of [
    [[one], false, ''],
    [undefined, true, 'two'],
    [[one], true, 'one,two'],
    [undefined, false, ''],
  ] as const) {
    recordConsent(access, {
      speaker: 'Ann',
      recordings: recordings && [...recordings],
      uses: { teaching: given },
      form,
    });
    assert.equal(allowed(), expected);
  }
});

test('a recording with no named speaker needs consent too, and needs no passphrase in a project without circles', async () => {
  using space = workspace();
  for (const level of [1, 2]) await space.bring(space.put(`${level}.wav`, wav(level)));
  const request = { purpose: 'archive', to: 'The museum' } as const;
  assert.match(leftOut(space.access, request)[0]!, /a speaker who is not named/);
  recordConsent(space.access, {
    recordings: review(space.access, {}).allowed.map(({ id }) => id),
    uses: { archive: true },
    form,
  });
  assert.deepEqual((await exported(space.access, request)).names, ['1.txt', '2.txt', 'TERMS.html']);
});

test('withdrawal retires models at once, lists what left, and reaches a locked circle under a changed name', async () => {
  using space = await guarded();
  const { access, project } = space;
  await createCircle(access, 'Weavers', await newRecoveryKey());
  await space.story('other', 'Ben', ['oka']);
  keepModel(project);
  const open = await space.story('open', 'Ann', ['aba']);
  await space.story('lullaby', 'Ann', ['obé'], space.circle());
  for (const place of [project, space.circle()]) keepModel(place);
  recordConsent(access, { recordings: review(access, {}).allowed.map(({ id }) => id), uses: { teaching: true }, form });
  assert.match(
    (await exported(access, { model: true, purpose: 'teaching', to: 'The school' })).names.join(),
    /safetensors/,
  );

  access.present({ ...access.pass!, keys: [space.circle('Weavers').circle.key] });
  saveSpeaker(access, { name: 'Anna', was: 'Ann' }, 'Kay');
  const result = recordConsent(access, { speaker: 'Anna', uses: { learning: false }, form });
  assert.deepEqual(
    [result.retired, result.exported.map(({ form, to }) => [form, to])],
    [[2], [['model', 'The school']]],
  );
  assert.deepEqual([space.teaching(), project.vault.list('models').length], [['oka'], 1]);
  await restrict(access, project, [open], space.circle('Weavers'));
  await space.unlock();
  assert.deepEqual(
    [listModels(space.circle().vault), teachingSegments(space.circle()).map(({ text }) => text)],
    [[], ['oka']],
  );
});

test("a refusal made in a circle holds after release, and when the speaker's name is merged with another", async () => {
  using space = await guarded();
  const { access } = space;
  const id = await space.story('lullaby', 'Ann', ['aba'], space.circle());
  await space.story('chant', 'Ann', ['obé'], space.circle());
  recordConsent(access, { speaker: 'Ann', uses: { learning: false }, form });
  assert.equal(space.count('consents'), 0);
  await release(access, space.circle(), [id]);
  await space.story('other', 'Anna', ['oka']);
  recordConsent(access, { speaker: 'Anna', uses: { learning: true }, form });
  assert.deepEqual(space.teaching(), ['oka']);
  saveSpeaker(access, { name: 'Anna', was: 'Ann' }, 'Kay');
  assert.deepEqual(space.teaching(), []);
});

test('out of its season or before its date, a recording is not heard, found, suggested or let out', async () => {
  using space = await guarded();
  const { access, project } = space;
  const id = await space.story('winter', 'Ann', ['aba']);
  keepModel(project);
  const day = (offset: number) => new Date(Date.now() + offset * 86_400_000).toLocaleDateString('sv');
  const season = (from: number, to: number) => ({
    notBefore: null,
    season: { from: day(from).slice(5), to: day(to).slice(5) },
  });
  const protocols = [season(0, 0), season(-5, 5), season(5, 0), season(0, -5), { notBefore: day(0), season: null }];
  const closed = [season(1, 5), season(1, -1), { ...season(0, 0), notBefore: day(1) }];
  const heard = [...protocols, ...closed].map((protocol) => {
    setProtocol(access, id, protocol);
    return isHearable(project, id);
  });
  assert.deepEqual(heard, [true, true, true, true, true, false, false, false]);
  assert.deepEqual([search([project.vault], 'aba', {}, 9).hits, vocabulary([project]).words], [[], []]);
  for (const model of [false, true]) assert.deepEqual((await exported(access, { model })).names, []);
  space.lock();
  assert.throws(() => setProtocol(access, id, protocols[0]!), { reason: 'keepersOnly' });
});

test('a hold takes the name, picture and voice out of the open vault and every circle, until it is lifted', async () => {
  using space = await guarded();
  const { access, project } = space;
  await createCircle(access, 'Weavers', await newRecoveryKey());
  await space.story('hers', 'Zerelda', ['aba']);
  await space.story('about', 'Ben', ['oka zerelda oka']);
  await space.story('other', 'Ben', ['oka']);
  await space.story('pattern', 'Zerelda', ['obé'], space.circle('Weavers'));
  saveSpeaker(access, { name: 'Zerelda', photo: Buffer.from('HERPICTURE') }, 'Kay');
  recordConsent(access, { speaker: 'Zerelda', uses: { archive: false }, form });
  keepModel(project);
  const before = space.titles();
  await placeHold(access, { speaker: 'Zerelda', until: null, mentions: true }, space.circle());
  assert.deepEqual(traces([project.folder], ['Zerelda', 'HERPICTURE']), []);
  const shown = () => [space.titles(), listSpeakers(access).map(({ name }) => name), photoOf(access, 'Zerelda')];
  assert.deepEqual(shown(), [['other'], ['Ben'], undefined]);
  assert.deepEqual(
    access.all.flatMap(({ vault }) => listModels(vault)),
    [],
  );
  await assert.rejects(space.story('more', 'ZERELDA', ['ak']), /on hold/);
  project.vault.db.exec('DELETE FROM bars');
  await space.unlock();
  assert.deepEqual(shown(), [['other'], ['Ben'], undefined], 'editing the open database lifts nothing');

  await liftHold(access, 'Zerelda');
  assert.deepEqual([space.titles(), `${photoOf(access, 'Zerelda')}`], [before, 'HERPICTURE']);
});

test('outside sharing needs a keeper, a permission and consent, and takes the terms, labels, notices and credit', async () => {
  using space = await guarded({ contact: ['fr'] });
  const { access } = space;
  await space.story('lullaby', 'Ann', ['aba']);
  await space.story('chant', 'Ann', ['oka'], space.circle());
  const request = { purpose: 'outside', to: 'Radio <One>' } as const;
  recordConsent(access, { speaker: 'Ann', uses: { outside: true }, form });
  grant(access, { recipient: request.to, purpose: 'Last year', commercial: true, until: '2020-01-01' });
  assert.throws(() => review(access, request), { reason: 'notPermitted' });
  grant(access, { recipient: 'radio <one>', purpose: 'One broadcast', commercial: false, until: '2999-01-01' });
  assert.deepEqual(leftOut(access, request), ['chant: left out: it is in a circle']);
  assert.match((await exported(access, request)).terms(), /Ask them first.*Te Hiku Media.*Demandez-leur/s);

  setTerms(access, { guardians: 'The <b>council</b>' });
  setNotice(access, 'Ann', 'She has died.');
  attach(access, 'licence', { name: 'ours.PDF', bytes: Buffer.from('ours') });
  const zip = zipSync({
    'a/Own_Label.png': Buffer.from('png'),
    'a/own label.TXT': Buffer.from('\ufeffAsk é', 'utf16le'),
    '__MACOSX/._x.txt': Buffer.from([255]),
  });
  attach(access, 'label', { name: 'labels.zip', bytes: Buffer.from(zip) });
  const { names, terms } = await exported(access, request);
  assert.deepEqual(names, ['LICENCE.pdf', 'TERMS.html', 'lullaby.txt']);
  assert.match(
    terms(),
    /She has died.*&lt;b&gt;council.*LICENCE.pdf.*Radio &lt;One&gt;.*One broadcast.*No commercial.*<td>Ann.*base64,cG5n.*Own Label.*Ask é/s,
  );
  assert.doesNotMatch(terms(), /Last year|Ask them first|chant/);
  assert.throws(() => readLabels('labels.zip', Buffer.from('no')), /not a ZIP/);
  assert.throws(() => readLabels('labels.zip', zipSync({ 'a.txt': new Uint8Array(51e6) }, { level: 1 })), /too much/);

  revoke(access, listPermissions(space.project.vault)[0]!.id);
  assert.throws(() => review(access, request), { reason: 'notPermitted' });
  space.lock();
  assert.throws(() => review(access, { purpose: 'archive', to: 'The museum' }), { reason: 'keepersOnly' });
});

test('the log shows any change, even one that makes new digests, and tells nothing of a circle', async () => {
  using space = await guarded();
  const { access, project } = space;
  const { db } = project.vault;
  const id = await space.story('lullaby', 'Ann', ['aba']);
  await space.story('other', 'Ann', ['oka']);
  for (const to of ['Lee', 'Max']) await exported(access, { to });
  await restrict(access, project, [id], space.circle());
  await exported(access, { circle: 'Elders', to: 'Noorani' });
  const summary = (place = project) =>
    readLog(place, access.circles).entries.map(({ kind, to, titles }) => [kind, to, ...titles].join());
  assert.deepEqual(
    [summary(), summary(space.circle())],
    [
      ['export,Max,,other', 'export,Lee,,other'],
      ['export,Noorani,lullaby', 'restricted,'],
    ],
  );
  assert.deepEqual(traces([project.folder], ['lullaby', 'Noorani', 'Elders']), []);

  function rewrite() {
    let chain = '';
    for (const [n, entry] of db
      .prepare<[], [number, string]>("SELECT n, replace(entry, 'Lee', 'Kim') FROM log")
      .raw()
      .all()) {
      chain = hash('sha256', chain + entry);
      db.prepare('UPDATE log SET entry = ?, chain = ? WHERE n = ?').run(entry, chain, n);
    }
  }
  const intactAfter = (change: string | (() => void), witnesses = access.circles) => {
    db.exec('BEGIN');
    typeof change === 'string' ? db.exec(change) : change();
    const { intact } = readLog(project, witnesses);
    db.exec('ROLLBACK');
    return intact;
  };
  const changes = [
    "UPDATE log SET entry = replace(entry, 'Lee', 'Kim')",
    'DELETE FROM log WHERE n = 1',
    'DELETE FROM log',
    'DELETE FROM exports',
    "UPDATE exports SET detail = replace(detail, 'other', 'x')",
    rewrite,
  ];
  assert.deepEqual(
    ['SELECT 1', ...changes].map((change) => intactAfter(change, [])),
    [true, ...changes.map(() => false)],
  );
  rmSync(join(process.env.VOICEKEEP_HOME!, 'remembered'), { recursive: true });
  assert.equal(intactAfter(rewrite), false, 'on another computer, the circle still knows');
});
