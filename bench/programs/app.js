// Loads the named packages.
for (const name of process.argv.slice(2)) console.log(name, typeof require(name));
