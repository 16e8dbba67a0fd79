const part = (id) => document.getElementById(id);
const timesOf = (node) => node.dataset.times.split(' ').map(Number);
const lines = [...document.querySelectorAll('.line')].map((node) => ({
  node,
  times: timesOf(node),
  text: node.querySelector('.said').textContent.trim(),
  meaning: node.querySelector('.translation')?.textContent,
  words: [...node.querySelectorAll('.said span')].map((own) => ({ node: own, times: timesOf(own) })),
}));
const words = lines.flatMap((line) => line.words);

const bytes = Uint8Array.from(atob(part('sound').textContent), (letter) => letter.charCodeAt(0));
const audio = new Audio(URL.createObjectURL(new Blob([bytes], { type: 'audio/mpeg' })));
let [stopAt, resumeAt, lit] = [Infinity, 0, undefined];

const isOn = (id) => part(id).getAttribute('aria-pressed') === 'true';
const press = (id, on) => part(id).setAttribute('aria-pressed', on);

function light(word) {
  if (word === lit) return;
  lit?.node.classList.remove('lit');
  lit = word;
  word?.node.classList.add('lit');
  const top = word && stopAt === Infinity && word.node.getBoundingClientRect().top;
  if (top && (top < 80 || top > 0.75 * innerHeight)) word.node.scrollIntoView({ block: 'center', behavior: 'smooth' });
}

function follow() {
  const now = audio.currentTime;
  if (now >= stopAt) audio.pause();
  if (stopAt === Infinity) resumeAt = audio.ended ? 0 : now;
  light(audio.paused ? undefined : words.find(({ times }) => now < times[1] && now >= times[0] - 0.05));
  press('play', !audio.paused && stopAt === Infinity);
}
setInterval(follow, 25);

function play([start, end]) {
  stopAt = end;
  audio.currentTime = start;
  audio.play().catch(() => {});
}

function onToggle(id, change) {
  part(id)?.addEventListener('click', () => {
    press(id, !isOn(id));
    change(isOn(id));
  });
}

function practise(on) {
  press('practise', on);
  [part('story').hidden, part('exercise').hidden] = [on, !on];
  scrollTo(0, 0);
  if (on) ask();
}

onToggle('play', (on) => {
  if (!part('exercise').hidden) practise(false);
  if (on) play([resumeAt, Infinity]);
  else audio.pause();
});
onToggle('slow', (on) => Object.assign(audio, { playbackRate: on ? 0.7 : 1 }));
onToggle('translate', (on) => document.body.classList.toggle('untranslated', !on));
onToggle('practise', practise);

for (const line of lines) {
  line.node.addEventListener('click', ({ target }) => {
    resumeAt = line.times[0];
    // A word whose time is only a guess would be cut in the wrong place.
    if ('timed' in target.dataset) play(timesOf(target));
    else if (target.closest('.said, .hear')) play(line.times);
  });
}

const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
const spoken = ({ node }) => node.dataset.spoken;
let [waiting, asked] = [[], undefined];

function ask() {
  if (!waiting.length) waiting = shuffled(lines);
  asked = waiting.pop();
  const [gap] = shuffled(asked.words.filter(spoken));
  const kinds = [
    { name: 'line', right: asked.text, all: lines.map(({ text }) => text) },
    { name: 'meaning', right: asked.meaning, all: lines.map(({ meaning }) => meaning) },
    { name: 'word', right: asked.words.length > 2 && spoken(gap), all: words.map(spoken) },
  ].map((kind) => ({ ...kind, wrong: [...new Set(kind.all)].filter((own) => own && own !== kind.right) }));
  const { name, right, wrong } = shuffled(kinds).find((kind) => kind.right && kind.wrong.length) ?? kinds[0];
  const phrases = part('exercise').dataset;
  part('question').textContent = phrases[name];
  part('gapped').textContent =
    name === 'word' ? asked.words.map((own) => (own === gap ? '_____' : own.node.textContent)).join(' ') : '';
  part('verdict').textContent = '';
  const buttons = shuffled([right, ...shuffled(wrong).slice(0, 3)]).map((answer) => {
    const button = Object.assign(document.createElement('button'), { textContent: answer, dir: 'auto' });
    button.addEventListener('click', () => {
      part('verdict').textContent = answer === right ? phrases.right : phrases.wrong;
      if (answer === right) button.setAttribute('aria-pressed', true);
      else button.disabled = true;
    });
    return button;
  });
  part('answers').replaceChildren(...buttons);
  play(asked.times);
}

part('again').addEventListener('click', () => play(asked.times));
part('next').addEventListener('click', ask);
