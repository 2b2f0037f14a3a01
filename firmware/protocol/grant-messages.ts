export const accessToStation = {};
export const accessToCloud = {};
