// What a form holds, and whether the user has changed it.

function isChanged(control) {
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (control.options) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
  return control.value !== control.defaultValue;
}

const controlsOf = (form) => [...form.elements].filter((control) => control.name && !control.matches("button"));

export const hasChanges = (form) => controlsOf(form).some(isChanged);

/** Checkboxes of one name make a list. With data-changes, only what was changed is given. */
export function fieldsOf(form, submitter) {
  const typed = submitter?.name ? { [submitter.name]: submitter.value } : {};
  const controls = controlsOf(form);
  const changed = new Set(controls.filter(isChanged).map((control) => control.name));
  for (const { name, type, value, checked } of controls) {
    if ("changes" in form.dataset && !changed.has(name)) continue;
    typed[name] = type === "checkbox" ? [...(typed[name] ?? []), ...(checked ? [value] : [])] : value;
  }
  const { call, fields = "{}" } = form.dataset;
  if (!call) return { ...JSON.parse(fields), ...typed };
  const { action, args } = JSON.parse(call);
  return { calls: [{ action, args: { ...args, ...typed } }] };
}
