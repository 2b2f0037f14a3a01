export const nodeRequests = {};
