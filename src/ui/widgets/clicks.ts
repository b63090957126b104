/** For a button that appears under the pointer, in time for the second half of a double click on another. */
export const onFirstClick = (act: () => unknown) => (event: MouseEvent) => event.detail < 2 && act();
