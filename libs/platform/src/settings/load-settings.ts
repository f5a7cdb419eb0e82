import { UserError } from '../user-error.js';
import { readConfig } from './config-file.js';
import { flagOf, nearestName, OTHER_VARIABLES, PREFIX, variableOf } from './names.js';
import { type Settings, settingsSchema } from './settings.js';

const KEYS = Object.keys(settingsSchema.shape);
const VARIABLES = [...KEYS.map(variableOf), ...OTHER_VARIABLES];
/** Those of the tests and benchmarks, and those that Kubernetes sets for each Service whose name begins like ours. */
const NOT_OURS = /^MOODWIRE_(TEST|BENCH)_|_SERVICE_(HOST|PORT)|_PORT_\d+_|_PORT=tcp:/;

function unknown(name: string, known: string[], place = ''): string {
  const nearest = nearestName(name, known);
  return `${name}${place} is not a setting; ${nearest ? `did you mean ${nearest}?` : 'docs/settings.md lists them.'}`;
}

/** Ignored, a misspelt name could leave the server without its tokens, or on the wrong store. */
function checkNames(config: Record<string, unknown>, path: string | undefined, env: NodeJS.ProcessEnv): void {
  const keys = Object.keys(config).filter((key) => !KEYS.includes(key));
  const variables = Object.keys(env).filter(
    (name) =>
      name.startsWith(PREFIX) && env[name] && !VARIABLES.includes(name) && !NOT_OURS.test(`${name}=${env[name]}`),
  );
  const faults = [
    ...keys.map((key) => unknown(key, KEYS, ` in ${path}`)),
    ...variables.map((name) => unknown(name, VARIABLES)),
  ];
  if (faults.length > 0) throw new UserError(faults.join(' '));
}

/** A flag beats a variable, which beats the config file. A bad value is reported under the name it was given by. */
export function loadSettings({ config, ...flags }: Record<string, unknown>, env: NodeJS.ProcessEnv): Settings {
  const path = (config as string | undefined) ?? env.MOODWIRE_CONFIG;
  const values = path ? readConfig(path) : {};
  checkNames(values, path, env);

  const givenAs = new Map<PropertyKey | undefined, string>(
    Object.keys(values).map((key) => [key, `${key} in ${path}`]),
  );
  for (const key of KEYS) {
    if (flags[key] !== undefined) {
      values[key] = flags[key];
      givenAs.set(key, flagOf(key));
    } else if (env[variableOf(key)]) {
      values[key] = env[variableOf(key)];
      givenAs.set(key, variableOf(key));
    }
    // A number would read this as 0.
    if (values[key] === null) throw new UserError(`${givenAs.get(key)} has no value; give one, or remove the line`);
  }

  const parsed = settingsSchema.safeParse(values);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map((issue) => `${givenAs.get(issue.path[0])}: ${issue.message}`);
  throw new UserError(faults.join('; '));
}
