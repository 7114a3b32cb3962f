import { cold, exposeWorker, fragment, median, server, site, timeChecks, timeUntil, withQueues } from "./site.js";
for (let i=0;i<3;i++) await cold(async (page) => { await exposeWorker(page); await timeUntil(page, site + fragment(withQueues), "[data-verdict=ok]"); await page.waitForTimeout(4000); await timeChecks(page,55);
console.log(median(await timeChecks(page,200)), median(await timeChecks(page,200)), median(await timeChecks(page,600)));});
server.close();
