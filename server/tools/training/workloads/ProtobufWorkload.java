package workloads;

import com.google.protobuf.*;
import com.google.protobuf.DescriptorProtos.*;

/** Builds, writes and parses schemas as messages. */
public class ProtobufWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new ProtobufWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(500); i++) {
      FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder().setName(word()).setPackage(word());
      for (int m = skewed(9); m >= 0; m--) {
        DescriptorProto.Builder message = file.addMessageTypeBuilder().setName("M" + m);
        for (int n = 1 + skewed(12); n > 0; n--) {
          message.addFieldBuilder().setName(word() + n).setNumber(n).setType(FieldDescriptorProto.Type.forNumber(1 + skewed(8)));
        }
      }
      ByteString bytes = file.build().toByteString();
      FileDescriptorProto parsed = FileDescriptorProto.parseFrom(bytes.newInput());
      keep(parsed);
      use(Descriptors.FileDescriptor.buildFrom(parsed, new Descriptors.FileDescriptor[0]).getMessageTypes().size());
      DynamicMessage dynamic = DynamicMessage.parseFrom(FileDescriptorProto.getDescriptor(), bytes);
      keep(dynamic);
      use(TextFormat.parse(dynamic.toString(), FileDescriptorProto.class).equals(parsed) + " " + dynamic.toByteArray().length);
    }
  }
}
