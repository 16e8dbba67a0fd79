const audio = new Audio();
const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const articles = [...document.querySelectorAll('article')].map((node) => ({
  node,
  text: plain([...node.querySelectorAll('h2, .meaning')].map((own) => own.textContent).join(' ')),
}));

document.querySelector('main').addEventListener('click', ({ target }) => {
  if (!target.dataset.sound) return;
  audio.src = target.dataset.sound;
  audio.play().catch(() => {});
});

document.getElementById('find').addEventListener('input', ({ target }) => {
  const wanted = plain(target.value.trim());
  for (const { node, text } of articles) node.hidden = !text.includes(wanted);
  scrollTo(0, 0);
});
