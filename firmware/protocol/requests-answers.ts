export const answerRequests = {};
