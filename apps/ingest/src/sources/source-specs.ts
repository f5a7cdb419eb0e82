import type { SourceSettings } from '#platform/settings/source-settings';
import { DemoSource } from './demo/demo.source.js';
import type { Source } from './source.js';

export function sourcesOf(settings: SourceSettings): Source[] {
  return settings.demo ? [new DemoSource()] : [];
}
