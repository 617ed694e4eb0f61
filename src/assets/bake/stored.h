// The levels and impostors that a baked file holds. docs/baking.md gives the format.
#ifndef TRG_ASSETS_BAKE_STORED_H
#define TRG_ASSETS_BAKE_STORED_H

#include "assets/bake/writer.h"
#include "assets/gltf/detail.h"
#include "assets/gltf/reader.h"

#define TRG_STORED_EXTENSION "THRONG_baked"
#define TRG_STORED_SIGNATURE "THRONGbk"
#define TRG_STORED_DAMAGED "its " TRG_STORED_EXTENSION " data is damaged, so bake it again: "

enum {
    TRG_STORED_VERSION = 1,
    TRG_STORED_CHECKSUM_AT = 8, // it covers all that follows it
    TRG_STORED_COUNT_AT = 12,
    TRG_STORED_HEADER_BYTES = 16,
    TRG_STORED_ENTRY_BYTES = 16, // a key, and its record's offset and size
};

// key.c: a digest of everything that a model's levels and impostor are made from.
uint64_t trg_stored_key(const trg_gltf *gltf, const trg_flat_model *flat, trg_generation generate);

// record.c: what `detail` adds to the flat model that it was made from.
throng_result trg_record_write(trg_writer *out, const trg_flat_model *flat, const trg_detail *detail,
                               throng_error *error);
// The record is aligned to 4 bytes. `detail` points into it, and into the flat model's memory.
throng_result trg_record_read(trg_bytes record, trg_flat_model *flat, const throng_material *materials,
                              trg_detail *detail, throng_error *error);

// stored.c

// The buffer view that holds stored data of any version, or TRG_GLTF_NONE.
uint32_t trg_stored_view(trg_reader *reader);

// Checks the data and sets trg_gltf.stored, if there is any of a known version.
void trg_read_stored(trg_reader *reader);

// The record for a model as it is now. Its data is NULL if there is none.
trg_bytes trg_stored_find(const trg_gltf *gltf, const trg_flat_model *flat, trg_generation generate);

// As trg_detail_build, but from the model's record if it has one.
throng_result trg_detail_load(const trg_gltf *gltf, trg_flat_model *flat, const throng_material *materials,
                              const throng_material_images *images, trg_generation generate,
                              trg_detail *detail, throng_error *error);

#endif
