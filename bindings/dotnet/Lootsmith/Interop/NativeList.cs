using System;
using System.Runtime.InteropServices;

namespace Lootsmith.Interop;

/// <summary>A pointer and the count that follows it in lootsmith.h.</summary>
[StructLayout(LayoutKind.Sequential)]
internal struct NativeList
{
    public IntPtr First;
    public nuint Count;

    public readonly T[] Read<TNative, T>(Func<TNative, T> convert) where TNative : struct
    {
        if (Count == 0)
        {
            return Array.Empty<T>();
        }
        var entries = new T[Count];
        int size = Marshal.SizeOf<TNative>();
        for (int index = 0; index < entries.Length; index++)
        {
            entries[index] = convert(Marshal.PtrToStructure<TNative>(First + index * size));
        }
        return entries;
    }

    public readonly string[] ReadTexts() => Read((NativeText native) => Utf8.Read(native.Text));
}
