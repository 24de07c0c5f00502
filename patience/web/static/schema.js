// What the variant format's JSON Schema says of a place in a file.
// A trail leads to that place: a step is a `key`, with the `shape` of the mapping that holds it if that names one.

/** Every form that a value may take. A list counts as its items too, since one value may stand for a list. */
function forms(schema, node) {
  const inner = node.$ref ? [schema.$defs[node.$ref.split("/").at(-1)]] : [...(node.anyOf ?? []), ...[node.items ?? []].flat()];
  return [node, ...inner.flatMap((form) => forms(schema, form))];
}

function ofShape(schema, found, shape) {
  const named = found.filter(({ properties }) => properties?.shape && listedValues(forms(schema, properties.shape)).includes(shape));
  return named.length ? named : found;
}

const listedValues = (found) =>
  found.flatMap((form) => form.enum ?? ("const" in form ? [form.const] : form.type === "boolean" ? [true, false] : []));

/** The schema's entries for the trail's last key. */
function entries(schema, trail) {
  if (!trail.length) return [schema];
  const { key, shape } = trail.at(-1);
  const holders = formsAt(schema, trail.slice(0, -1));
  // Any shape may take the place of the one that is named.
  return (key === "shape" ? holders : ofShape(schema, holders, shape))
    .map(({ properties = {}, additionalProperties }) => (Object.hasOwn(properties, key) ? properties[key] : additionalProperties))
    .filter((entry) => entry instanceof Object);
}

const formsAt = (schema, trail) => entries(schema, trail).flatMap((entry) => forms(schema, entry));

export function keysAt(schema, trail, shape) {
  return [...new Set(ofShape(schema, formsAt(schema, trail), shape).flatMap((form) => Object.keys(form.properties ?? {})))];
}

export const valuesAt = (schema, trail) => [...new Set(listedValues(formsAt(schema, trail)).map(String))];

/** The key's description and default, or those for one of its values where they differ. Null for an unknown key. */
export function about(schema, trail, value) {
  const found = entries(schema, trail);
  const entry = found.find((one) => listedValues(forms(schema, one)).includes(value)) ?? found[0];
  const description = entry && forms(schema, entry).find((form) => form.description)?.description;
  return description ? { description, usual: entry.default } : null;
}
