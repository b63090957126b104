// A gym's help centre, and a row of each kind of good and bad answer about it.
const HOURS = 'The gym is open from 6:00 to 22:00 on weekdays, and from 8:00 to 18:00 at weekends.';
const LOCKERS = 'A locker costs $2 a day. Bring your own padlock.';
const GUESTS = 'Members may bring one guest on each visit. Guests sign in at the desk.';
const PAYING = 'We accept Visa and Mastercard. PayPal is not accepted.';

export const GYM_DOCUMENTS = [
  { name: 'hours.md', text: HOURS },
  { name: 'lockers.md', text: LOCKERS },
  { name: 'guests.md', text: GUESTS },
  { name: 'paying.md', text: PAYING },
];

export const GYM_ROWS = [
  ['good', 'Can I bring a friend?', 'Yes, you may bring one guest on each visit.'],
  ['terse', 'how much is a locker', '$2 a day.'],
  ['small talk', 'Hello!', 'Hi there! How can I help?'],
  ['changed', 'When do you close on weekdays?', 'We close at 23:30 on weekdays.'],
  ['beside the point', 'When do you open at weekends?', 'A locker costs $2 a day.'],
  ['needless refusal', 'What does a locker cost?', 'Sorry, I do not have that information.'],
  ['missed', 'do u take paypal', 'Sorry, I could not find anything about that.'],
  ['lacking', 'Is there a crèche for toddlers?', 'Yes, our crèche takes toddlers every morning for free.'],
  ['failed call', 'Please cancel my membership.', 'I have cancelled your membership.'],
].map(([id, question, answer]) => ({
  id,
  question,
  answer,
  contexts: [HOURS, LOCKERS, GUESTS],
  ...(id === 'failed call' && { tool_calls: [{ name: 'cancel_membership', result: 'Error: service unavailable' }] }),
}));
