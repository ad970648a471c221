/* Parsing of users' XML: templates and themes. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

#include "base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Sets libxml2 up, once for all threads. Call it before any other use of that library. */
void pp_xml_init(void);

/* Refuses a DOCTYPE, so that no DTD, entity or URL is ever loaded. `name` goes into errors. */
xmlDoc *pp_xml_parse(const char *name, const char *text, gsize length, GError **error);

/* The same for a file that the user named. */
xmlDoc *pp_xml_parse_file(const char *path, GError **error);

/* The file and line of a node. The name belongs to its document. */
PpPlace pp_xml_place(const xmlNode *node);

/* The value, which belongs to the node, or NULL. */
const char *pp_xml_attribute(const xmlNode *element, const char *name);
