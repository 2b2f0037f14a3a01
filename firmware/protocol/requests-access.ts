export const accessRequests = {};
