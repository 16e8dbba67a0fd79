import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useRef } from 'react';

interface Props<T> {
  items: T[];
  label: string;
  /** In pixels; rows are measured once they are drawn. */
  rowHeight: number;
  /** This row stays drawn, so that it keeps the focus, and is scrolled to when it changes. */
  current?: string;
  children(item: T): ReactNode;
}

/** Draws only the rows in sight. */
export function LongList<T extends { id: string }>({ items, label, rowHeight, current, children }: Props<T>) {
  const ref = useRef<HTMLDivElement>(null);
  const index = current ? items.findIndex(({ id }) => id === current) : -1;
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => ref.current,
    estimateSize: () => rowHeight,
    getItemKey: useCallback((i: number) => items[i]!.id, [items]),
    overscan: 3,
    scrollPaddingStart: rowHeight,
    scrollPaddingEnd: rowHeight,
    rangeExtractor: useCallback<typeof defaultRangeExtractor>(
      (range) => [...new Set([...defaultRangeExtractor(range), ...(index < 0 ? [] : [index])])].sort((a, b) => a - b),
      [index],
    ),
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: rows that arrive above the current one must not scroll
  useEffect(() => {
    if (index >= 0) list.scrollToIndex(index);
  }, [current]);
  return (
    <div ref={ref} className="long-list">
      <ul aria-label={label} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map((row) => (
          <li
            key={row.key}
            ref={list.measureElement}
            data-index={row.index}
            aria-setsize={items.length}
            aria-posinset={row.index + 1}
            style={{ top: row.start }}
          >
            {children(items[row.index]!)}
          </li>
        ))}
      </ul>
    </div>
  );
}
