// Defines the ids of the interfaces, so that no library of them is linked.
#include <windows.h>

#include <initguid.h>

#include "driver/d3d11/state.h"

#include <d3d11_1.h>
