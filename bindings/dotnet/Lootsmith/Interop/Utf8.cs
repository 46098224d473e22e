using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Lootsmith.Interop;

/// <summary>Texts for the native library. One that it would not get whole is refused.</summary>
internal static class Utf8
{
    private static readonly UTF8Encoding Strict =
        new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

    /// <summary>With a zero byte at the end.</summary>
    public static byte[] Argument(string? text, string name)
    {
        if (Arguments.Required(text, name).Contains('\0'))
        {
            throw LootsmithException.Argument($"{name} has the character U+0000");
        }
        return Content(text + "\0", name);
    }

    public static byte[] Content(string? text, string name)
    {
        try
        {
            return Strict.GetBytes(Arguments.Required(text, name));
        }
        catch (EncoderFallbackException)
        {
            throw LootsmithException.Argument($"{name} is not valid Unicode: it has half of a surrogate pair");
        }
    }

    public static string Read(IntPtr text) => Marshal.PtrToStringUTF8(text);

    public static string? ReadOptional(IntPtr text) => text == IntPtr.Zero ? null : Read(text);
}
