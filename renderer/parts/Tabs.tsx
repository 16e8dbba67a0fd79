import { Link } from 'wouter';

/** The pages of one screen, each with its own address. */
export function Tabs({
  screen,
  current,
  pages,
}: {
  screen: string;
  current: string;
  pages: [name: string, label: string][];
}) {
  return (
    <div className="tabs">
      {pages.map(([name, label]) => (
        <Link key={name} href={`/${screen}/${name}`} aria-current={name === current ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </div>
  );
}
