using System;
using System.Runtime.InteropServices;

namespace Lootsmith.Interop;

/// <summary>Copies what the native library returns, and frees it.</summary>
internal static class Results
{
    public static void Check(IntPtr error)
    {
        if (error != IntPtr.Zero)
        {
            throw TakeError(error, Array.Empty<TraceLine>());
        }
    }

    public static LootsmithException TakeError(IntPtr error, TraceLine[] trace) =>
        Take(error, (NativeError native) => new LootsmithException(native, trace));

    public static string TakeText(IntPtr text) => Take(text, (NativeText native) => Utf8.Read(native.Text));

    public static string[] TakeIds(IntPtr ids) => Take(ids, (NativeList list) => list.ReadTexts());

    public static T[] TakeList<TNative, T>(IntPtr list, Func<TNative, T> convert) where TNative : struct =>
        Take(list, (NativeList native) => native.Read(convert));

    public static T Take<TNative, T>(IntPtr result, Func<TNative, T> convert) where TNative : struct
    {
        try
        {
            return convert(Marshal.PtrToStructure<TNative>(result));
        }
        finally
        {
            Native.lootsmith_free(result);
        }
    }
}
