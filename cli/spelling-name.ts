/** On the command line the main spelling is called "main". */
export const spellingNamed = (text: string) => (text.trim().toLowerCase() === 'main' ? '' : text.trim().normalize());
export const nameOf = (spelling: string) => spelling || 'main';
