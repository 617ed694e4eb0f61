// The methods of a Direct3D device and context that the spy is on, for a test to replace more of them.
#ifndef TEST_GPU_SPY_D3D11_H
#define TEST_GPU_SPY_D3D11_H

#include "driver/d3d11/state.h"

#include <d3d11_2.h>

extern ID3D11Device2Vtbl spy_device, real_device;
extern ID3D11DeviceContext1Vtbl spy_commands, real_commands;

#endif
