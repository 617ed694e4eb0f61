// XML in memory, as a stream of events. Nothing that it names is opened, and no entity is expanded.
#ifndef TRG_ASSETS_XML_H
#define TRG_ASSETS_XML_H

#include "assets/budget.h"
#include "assets/file.h"

enum {
    TRG_XML_MAX_DEPTH = 64,
    TRG_XML_MAX_ATTRIBUTES = 256,    // of one element, with all the namespaces declared up to it
    TRG_XML_MAX_EQUALS_SIGNS = 8192, // in one tag
    TRG_XML_MAX_NAMES = 16384,       // different ones
};

typedef struct trg_xml_attribute {
    const char *name, *value;
    size_t length; // the value has no null character after it
} trg_xml_attribute;

typedef struct trg_xml_element {
    const char *name; // lasts until parsing ends
    const void *attributes;
    size_t attribute_count;
    int line;
} trg_xml_element;

trg_xml_attribute trg_xml_attribute_at(const trg_xml_element *element, size_t index);

typedef struct trg_xml_handlers {
    void (*open)(void *user, const trg_xml_element *element);
    void (*text)(void *user, trg_bytes part); // optional
    void (*close)(void *user);                // optional
    void *user;
} trg_xml_handlers;

// `error` starts clear. No handler is called once it is set, by the parser or by a handler. `*unread` starts
// as the text and shrinks; handlers may overwrite what it has left behind.
throng_result trg_xml_parse(trg_bytes *unread, const trg_xml_handlers *handlers, trg_budget *budget,
                            throng_error *error);

#endif
