import { distDir } from "./paths.ts";
import { siteServer } from "./server.ts";

const port = Number(process.env.PORT ?? 8080);

siteServer(distDir)
  .on("error", (error) => {
    console.error(`Cannot serve on port ${port}: ${error.message}. Choose another with "make serve PORT=${port + 1}".`);
    process.exitCode = 1;
  })
  .listen(port, process.env.BIND ?? "127.0.0.1", () => console.log(`jobsetcheck is at http://localhost:${port}/`));
