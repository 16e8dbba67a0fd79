import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { App } from './App.tsx';
import { followBackend, queryClient } from './backend/queries.ts';
import './language/i18n.ts';

followBackend();
createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queryClient}>
    <Router hook={useHashLocation}>
      <App />
    </Router>
  </QueryClientProvider>,
);
