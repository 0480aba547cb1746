/** A helper's script. */

import { help } from "./team";

addEventListener("message", ({ data: [post, mailbox] }) => help(post, mailbox));
