import Database from 'better-sqlite3-multiple-ciphers';

// To tell which C library it is on, the package asks Node for a report, which would also look into the network.
Object.assign(process.report, { excludeNetwork: true });

export { Database };
