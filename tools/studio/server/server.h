// Puts the site on a socket, with CivetWeb.
#ifndef BOSSKIT_STUDIO_SERVER_H
#define BOSSKIT_STUDIO_SERVER_H

#include "site.h"

typedef struct mg_context studio_server;

// Listens on a free loopback port, and fills in the site's port and a new token. Returns null if it cannot.
// The site must outlive the server.
studio_server *studio_serve(studio_site *site);
// Returns once every request under way is answered, so no save is cut short.
void studio_stop(studio_server *server);

#endif
