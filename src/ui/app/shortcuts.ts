/** A key handler that leaves typing, dialogs and the browser's own shortcuts alone. */
export function shortcuts(actions: Record<string, () => unknown>): (event: KeyboardEvent) => void {
  return (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const isTaken = event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A letter decides something, so one that is held down counts once.
    if (!event.repeat || event.key.length > 1) action();
  };
}
