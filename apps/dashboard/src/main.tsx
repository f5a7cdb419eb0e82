import '@fontsource-variable/inter/wght.css';
import './ui/theme.css';
import './ui/controls.css';
import './ui/ui.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.js';
import { restoreTheme } from './shell/theme-toggle.js';

restoreTheme();
createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
