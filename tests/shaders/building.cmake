# The keys, the cache, the stored folder's check and the way to HLSL, on small shaders of its own.
cmake_minimum_required(VERSION 3.22)
include("${SCRIPTS}/StageTools.cmake")
set(work "${CMAKE_CURRENT_BINARY_DIR}/work")
file(REMOVE_RECURSE "${work}")
set(STAGE vert)
set(SYMBOL probe)

function(expect_words text words)
    string(REGEX REPLACE "[ \n]+" " " text "${text}")
    string(FIND "${text}" "${words}" at)
    if(at LESS 0)
        message(SEND_ERROR "Expected \"${words}\" in: ${text}")
    endif()
endfunction()

# Writes a shader that includes `text`, and sets SOURCE and key.
macro(write_shader folder text)
    set(SOURCE "${work}/${folder}/main.vert")
    file(WRITE "${SOURCE}" "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"a/b.glsl\"\n")
    file(WRITE "${work}/${folder}/a/b.glsl" "#include \"c.glsl\"\n")
    file(WRITE "${work}/${folder}/a/c.glsl" "${text}")
    stage_key()
endmacro()

# Runs one of the scripts, and sets `status` and `log`.
macro(run_script name)
    execute_process(COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${SOURCE}" -DSTAGE=vert -DSYMBOL=probe "-DSTEM=${work}/probe"
                            "-DOUTPUT=${work}/probe.c" "-DGLSLANG=${GLSLANG}" "-DSPIRV_CROSS=${SPIRV_CROSS}" ${ARGN}
                            -P "${SCRIPTS}/${name}.cmake"
                    RESULT_VARIABLE status ERROR_VARIABLE log)
endmacro()

# Keys follow the code, and nothing else.
set(plain "void main() {\ngl_Position = vec4(1);\n}\n")
write_shader(plain "${plain}")
set(keys ${key})
write_shader("saved elsewhere" "// A note.\r\n\r\nvoid main() { // Another.\r\n\tgl_Position = vec4(1);\r\n}")
expect_words(${key} ${keys})
write_shader(changed "void main() {\ngl_Position = vec4(2);\n}\n")
list(APPEND keys ${key})
foreach(n 1 2)
    write_shader(slashes${n} "/* a://b */ const int n = ${n};\n${plain}")
    list(APPEND keys ${key})
    set(DEFINES N=${n})
    write_shader(plain "${plain}")
    list(APPEND keys ${key})
    unset(DEFINES)
endforeach()
list(REMOVE_DUPLICATES keys)
list(LENGTH keys count)
expect_words("${count} keys" "6 keys")

# A second build takes the stage from the cache.
write_shader(plain "${plain}")
run_script(CompileStage "-DCACHE_FOLDER=${work}/cache")
file(READ "${work}/probe.c" first)
file(REMOVE "${work}/probe.c" "${work}/probe.spv")
run_script(CompileStage "-DCACHE_FOLDER=${work}/cache")
file(READ "${work}/probe.c" second)
if(NOT first STREQUAL second OR EXISTS "${work}/probe.spv")
    message(SEND_ERROR "The cache gave another result, or was not used")
endif()

# Direct3D needs a compiler, or a stored stage.
run_script(CompileStage -DD3D11=ON "-DSTORED=${work}/stored")
expect_words("${status} ${log}" "1 CMake Error")
expect_words("${log}" "probe needs an HLSL compiler")
file(WRITE "${work}/stages.cmake" "stage(probe [[${SOURCE}]] vert [[]] [[]])")
set(check StoreStages "-DSTAGES=${work}/stages.cmake" "-DSTORED=${work}/stored")
run_script(${check})
expect_words("${log}" "Stale files: 0. Missing: probe")

file(WRITE "${work}/${key}.dxbc" "DXBC")
file(MAKE_DIRECTORY "${work}/stored")
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cJf stored/${key}.tar.xz ${key}.dxbc WORKING_DIRECTORY "${work}")
run_script(CompileStage -DD3D11=ON "-DSTORED=${work}/stored")
file(READ "${work}/probe.c" text)
expect_words("${text}" "dxbc[] = { 0x43425844,}")
run_script(${check})
expect_words("status ${status}" "status 0")
file(TOUCH "${work}/stored/old.tar.xz")
run_script(${check})
expect_words("${log}" "Run `make d3d11-shaders`")

# Each location has a whole register of its own, whatever is declared around it.
write_shader(varyings "layout(location = 1) flat out ivec2 pair; layout(location = 3) out mat2x3 both[2];
void main() { gl_Position = vec4(1); pair = ivec2(1); both[0] = both[1] = mat2x3(1); }")
set(STEM "${work}/probe")
compile_spirv()
translate_to_hlsl()
file(READ "${STEM}.hlsl" hlsl)
expect_words("${hlsl}" "{ float4 position : SV_Position; float4 at0 : TEXCOORD0; nointerpolation float4 at1 : TEXCOORD1;")
expect_words("${hlsl}" "link.at1.xy = asfloat(own.pair);")
expect_words("${hlsl}" "link.at5.xyz = asfloat(own.both[1][0]);")
